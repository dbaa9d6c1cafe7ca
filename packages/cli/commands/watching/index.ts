import { declareView } from './view.ts';

export const watchingCommands = [declareView];
