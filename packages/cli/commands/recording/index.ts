import { declareInfo } from './info.ts';
import { declareNewStrategy } from './new-strategy.ts';
import { declareRecord } from './record.ts';
import { declareSaves } from './saves.ts';

export const recordingCommands = [declareSaves, declareRecord, declareInfo, declareNewStrategy];
