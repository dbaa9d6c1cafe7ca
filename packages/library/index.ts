// Everything named here is promised for good.
export { ArenaError, type ErrorCode } from '../core/errors.ts';
export type { MatchEvent } from '../core/events.ts';
export type { TeamFigures, UnitState } from '../core/figures.ts';
export type { Trace } from '../core/trace.ts';
export { defineStrategy, defineTeamStrategy } from '../engine/strategy.ts';
export type { Team, TeamStrategy, TeamView } from '../engine/strategy.ts';
export type { AbilityState, Action, Candidate, Dice, Path, Point, Strategy, Tracer, View } from '../engine/strategy.ts';
export type { MatchResult } from '../replay/replay.ts';
export type { Scenario } from '../scenario/scenario.ts';
export { loadSave, loadScenario, record, type LoadOptions, type RecordOptions } from './recording.ts';
export { openReplay, type Replay, type Snapshot } from './reading.ts';
export { clip, repair, type ClipOptions, type ClipResult, type RepairOptions, type RepairResult } from './copying.ts';
export { diff, type DiffOptions, type DiffResult } from './diff.ts';
export { find, type FindOptions, type FoundEvent } from './find.ts';
export { fork, type ForkOptions, type ForkResult } from './fork.ts';
export { shrink, type ShrinkOptions, type ShrinkResult } from './shrink.ts';
export type { VerifyReport } from '../tools/verify-report.ts';
export { verify, type VerifyOptions, type VerifyResult } from './verify.ts';
