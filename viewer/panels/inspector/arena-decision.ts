import { css, html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { formatCount, printable } from '../../../packages/core/text.ts';
import { explainDecision, type Explanation } from '../../../packages/words/decision.ts';
import { sectionsOf, type Section } from '../../../packages/words/lines.ts';
import type { Option } from '../../../packages/words/trace.ts';
import { numberText } from '../../../packages/words/voice.ts';
import type { RoundView } from '../../playback/round-view.ts';
import { PlaybackElement } from '../../ui/element.ts';
import { icon } from '../../ui/icons.ts';
import { preferences } from '../../ui/preferences.ts';
import { sharedStyles } from '../../ui/styles.ts';
import { KIND_ICONS } from '../arena-event-list.ts';
import { Throttle, memoizeLast } from '../throttle.ts';
import { kindOf } from '../../../packages/reading/event-facts.ts';
import { link, panelStyles, withUnitLinks } from '../parts.ts';
import { cardStyles, section } from './blocks.ts';
import { text } from './strings.ts';

const FIRST_OPTIONS = 5;

/** A huge number in full would squeeze its label out of the row. */
function shortened(value: number): string {
  return Math.abs(value) >= 1e9 ? value.toPrecision(3) : numberText(value);
}

/** What a unit did in the round on show, why, what else it weighed, and what came of it. */
@customElement('arena-decision')
export class ArenaDecision extends PlaybackElement {
  @property({ attribute: false }) unit!: number;
  /** Explains this round instead, and leaves the heading and the summary to the owner. */
  @property({ attribute: false }) only?: RoundView;
  @state() private showsAll = false;
  readonly #transition = new Throttle<RoundView>(this);
  readonly #explain = memoizeLast(explainDecision);

  override render() {
    const { playback, unit } = this;
    const { language } = preferences;
    const transition =
      this.only ??
      this.#transition.follow(playback.transition, playback.transition.before.units.count, playback.playing);
    const { header } = playback.replay;
    // An answer keeps all of its trace, whatever the replay kept.
    const isAnswer = this.only && this.only !== playback.transition;
    const explanation = this.#explain(
      transition.stage,
      transition,
      unit,
      language,
      isAnswer ? { ...header, trace: 'full' } : header,
    );
    const turn = transition.turnOf(unit);
    const isPending = turn !== undefined && playback.turn !== undefined && playback.turn < turn;
    const goToTurn = () => {
      playback.pause();
      return playback.seek(explanation.round, turn);
    };
    const when = html`<span class="muted small">
      ${isPending ? html`<b>${text().pending}</b> ·` : nothing} ${text().round(formatCount(explanation.round))}
      ${turn === undefined ? nothing : html`· ${link(text().turn(formatCount(turn + 1), formatCount(transition.turnSlots.length)), goToTurn)}`}
    </span>`;
    const parts = [
      this.#sourceLink(explanation),
      sectionsOf(explanation, language).map((part) => this.#part(part, explanation)),
    ];
    if (this.only) return html`<section>${parts}</section>`;
    return section('decision', text().decision, html`${this.#summary(explanation)} ${parts}`, when);
  }

  /** A failed turn leads to its line, if the workshop has that open. */
  #sourceLink({ event, teamPlan, self }: Explanation) {
    const source = (event?.type === 'fail' && event.source) || teamPlan?.source;
    const button = source && this.playback.overlay?.sourceLink(source, self?.strategy);
    return button ? html`<p class="row source">${icon('code')}${button}</p>` : nothing;
  }

  #summary({ event, summary }: Explanation) {
    const kind = event ? kindOf(event) : 'idle';
    return html`<p class="summary ${kind}">
      ${icon(KIND_ICONS[kind])}<span class="grow">${withUnitLinks(this.playback, summary)}</span>
      ${event ? html`<code class="badge ellipsis" title="why">${printable(event.why)}</code>` : nothing}
    </p>`;
  }

  #part({ name, heading, lines }: Section, { options }: Explanation) {
    const items = () =>
      lines.map((line) => html`<li>${name === 'logs' ? line : withUnitLinks(this.playback, line)}</li>`);
    return html`<h4>${heading}</h4>
      ${
        name === 'options'
          ? this.#options(options)
          : html`<ul class=${name}>
              ${items()}
            </ul>`
      }`;
  }

  #options(options: readonly Option[]) {
    const scores = options.map(({ candidate }) => candidate.score).filter(Number.isFinite);
    const [least, most] = [Math.min(0, ...scores), Math.max(...scores)];
    const shown = options.filter(({ chosen }, rank) => this.showsAll || chosen || rank < FIRST_OPTIONS);
    const rows = shown.map(({ label, score, chosen, candidate }) => {
      // Halved, since the span between two huge scores would overflow.
      const finiteShare = most > least ? 100 * ((candidate.score / 2 - least / 2) / (most / 2 - least / 2)) : 100;
      const share = Number.isFinite(candidate.score) ? finiteShare : candidate.score > 0 ? 100 : 0;
      const terms = Object.entries(candidate.terms ?? {})
        .filter(([name]) => this.showsAll || shown.some((other) => (other.candidate.terms?.[name] ?? 0) !== 0))
        .map(
          ([name, value]) =>
            html`<span class=${value === 0 ? '' : 'counts'}>${printable(name)} ${shortened(value)}</span> `,
        );
      return html`<li class=${chosen ? 'chosen' : ''} .style=${`--share: ${share}%`}>
        <div class="row">
          <span class="grow">${withUnitLinks(this.playback, label)}</span>
          ${chosen ? html`<span class="row tag">${icon('check')}${text().chosen}</span>` : nothing}
          <span class="bar"></span><b class="score" title=${score}>${shortened(candidate.score)}</b>
        </div>
        <div class="terms muted small">${terms}</div>
      </li>`;
    });
    const toggle = link(
      this.showsAll ? text().fewerOptions : text().allOptions(options.length),
      () => (this.showsAll = !this.showsAll),
    );
    const digits = Math.max(...shown.map(({ candidate }) => shortened(candidate.score).length));
    return html`<ol class="options" .style=${`--digits: ${digits}`}>
        ${rows}
      </ol>
      ${options.length > FIRST_OPTIONS ? toggle : nothing}`;
  }

  static override styles = [
    sharedStyles,
    panelStyles,
    cardStyles,
    css`
      section {
        padding-top: 0;
        border: 0;
      }
      .title {
        margin-bottom: 3px;
      }
      h4 {
        margin: 8px 0 1px;
        font-size: 12px;
      }
      .summary {
        display: flex;
        align-items: start;
        gap: 8px;
        padding: 7px 8px 7px 10px;
        border-radius: var(--radius);
        background: var(--surface-sunken);
        font-weight: 500;
      }
      .summary.fail {
        background: var(--warning-soft);
      }
      .summary .icon {
        margin-top: 2px;
      }
      .source {
        margin-top: 6px;
        color: var(--accent);
      }
      code.badge {
        max-width: 35%;
        background: var(--hover);
      }
      .details,
      .logs {
        font: 11.5px / 1.5 var(--font-mono);
      }
      .logs {
        padding: 5px 8px;
        border-radius: var(--radius);
        background: var(--surface-sunken);
      }
      .logs li {
        white-space: pre-wrap;
      }
      .options li {
        margin: 0 -6px;
        padding: 3px 6px;
        border-radius: var(--radius);
      }
      .chosen {
        background: var(--accent-soft);
      }
      .tag {
        gap: 2px;
        color: var(--accent);
        font-size: 11px;
        font-weight: 600;
      }
      .bar {
        flex: none;
        width: 64px;
        --fill: var(--border-strong);
      }
      .chosen .bar {
        --fill: var(--accent);
      }
      .score {
        min-width: max(44px, var(--digits) * 1ch);
        text-align: right;
      }
      .terms span {
        display: inline-block;
        margin-right: 6px;
      }
      .counts {
        color: var(--text);
      }
      @media (width < 760px), (height < 560px) {
        :host {
          font-size: 12px;
          line-height: 1.3;
        }
        section {
          display: flex;
          flex-direction: column;
        }
        /* To save a line, the round and the turn stand beside the first heading. */
        .title {
          justify-content: end;
          height: 0;
          margin: 0;
          translate: 0 13px;
        }
        h3 {
          display: none;
        }
        section > button.link {
          align-self: start;
        }
        .summary {
          order: -1;
          padding: 4px 6px 4px 8px;
        }
        .summary .icon {
          margin-top: 0;
        }
        h4 {
          margin-top: 5px;
        }
        li + li {
          margin-top: 2px;
        }
      }
    `,
  ];
}
