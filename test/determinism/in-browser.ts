// Bundled for the page in runtimes.slow.test.ts.
import { localRunner } from '../../packages/tools/match-runner.ts';
import { recordToBytes } from '../../packages/tools/record.ts';
import { inputOf } from '../support/inputs.ts';

globalThis.recordSave = async (save) => {
  const runner = localRunner();
  return [...(await recordToBytes(runner, inputOf(save, runner.signatures))).bytes];
};
