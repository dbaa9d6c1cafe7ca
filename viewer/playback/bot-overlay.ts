import type { TemplateResult } from 'lit';
import type { Trace } from '../../packages/core/trace.ts';
import type { RoundRange } from '../../packages/replay/replay.ts';
import type { Pen } from '../board/pen.ts';
import type { Scene } from '../board/scene.ts';

/** How the workshop shows an edited bot in the other panels. They hold none of its code, which is fetched on first use. */
export interface BotOverlay {
  /** Is drawn in place of the selected unit's recorded trace. */
  trace(this: void): Trace | undefined;
  paint(this: void, pen: Pen, scene: Scene): void;
  /** Takes the place of the unit's decision in the inspector. */
  decision(this: void, unit: number): TemplateResult | undefined;
  timeline(this: void, view: RoundRange): unknown;
  /** A button that leads to a line such as `my-bot.ts:12`, if the workshop has that file. */
  sourceLink(this: void, source: string, strategy?: string): unknown;
}
