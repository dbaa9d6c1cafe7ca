import { declareBatch } from './batch.ts';
import { declareWorker } from './worker.ts';

export const experimentsCommands = [declareBatch, declareWorker];
