import { declarePlay } from './play.ts';
import { declareView } from './view.ts';

export const watchingCommands = [declareView, declarePlay];
