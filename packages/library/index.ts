// Everything named here is promised for good.
export { ArenaError, type ErrorCode } from '../core/errors.ts';
export type { MatchEvent } from '../core/events.ts';
export type { TeamFigures, UnitState } from '../core/figures.ts';
export type { Trace } from '../core/trace.ts';
export { defineStrategy } from '../engine/strategy.ts';
export type { AbilityState, Action, Candidate, Dice, Path, Point, Strategy, Tracer, View } from '../engine/strategy.ts';
export type { MatchResult } from '../replay/replay.ts';
export type { Scenario } from '../scenario/scenario.ts';
export { loadSave, loadScenario, record, type LoadOptions, type RecordOptions } from './recording.ts';
export { openReplay, type Replay, type Snapshot } from './reading.ts';
