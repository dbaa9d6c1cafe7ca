// Bundled for the page in runtimes.test.ts.
import { localPlayer } from '../../packages/tools/player.ts';
import { recordToBytes } from '../../packages/tools/record.ts';
import { inputOf } from '../support/inputs.ts';

globalThis.recordSave = async (save) => {
  const player = localPlayer();
  return [...(await recordToBytes(player, inputOf(save, player.signatures))).bytes];
};
