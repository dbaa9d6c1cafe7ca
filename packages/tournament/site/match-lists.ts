// The matches on an entrant's page: those that can be watched, and all of them by opponent.
import { markup, type Markup } from '../../batch/page/markup.ts';
import { getOrAdd } from '../../batch/totals.ts';
import type { Score, Seat, TournamentMatch, TournamentResults } from '../results.ts';
import { joined, mapName, nameOf, opponentAnchor, paragraph, scoreText, seatName, section } from './layout.ts';
import type { WatchPages } from './watch-pages.ts';
import type { Words } from './words.ts';

/** Of each result, the replays after these are folded away. */
const MOST_UNFOLDED = 3;
const MOST_FOR_AN_OPPONENT = 100;
const MOST_RIVALS_NAMED = 3;

type Result = keyof Words['results'];

/** A match as one entrant saw it. */
interface Played {
  readonly match: TournamentMatch;
  readonly seat: Seat;
  readonly rivals: readonly Seat[];
}

/** A win is a place ahead of all of these rivals, and a loss one behind any. */
function resultOf({ match, seat, rivals }: Played): Result {
  if (match.outcome === 'stopped') return 'stopped';
  const best = Math.min(...rivals.map(({ place }) => place));
  return seat.place < best ? 'win' : seat.place > best ? 'loss' : 'draw';
}

export class MatchLists {
  readonly #played: readonly Played[];

  /** `row` is the entrant's in the standings. */
  constructor(
    private readonly words: Words,
    private readonly results: TournamentResults,
    private readonly row: number,
    private readonly watchPages: WatchPages,
  ) {
    const { name } = results.standings[row];
    this.#played = results.matchList.flatMap((match) => {
      const seat = match.seats.find(({ entrant }) => entrant === name);
      return seat
        ? { match, seat, rivals: match.seats.filter((other) => other !== seat && other.entrant !== null) }
        : [];
    });
  }

  /** The surprises come first: losses to the weakest rivals, and wins against the strongest. */
  replays(): Markup {
    const { words } = this;
    const ratings = new Map(this.results.standings.map(({ name, rating }) => [name, rating]));
    const strength = ({ rivals }: Played) => Math.max(...rivals.map(({ entrant }) => ratings.get(entrant!)!));
    const kept = this.#played.filter(({ match }) => match.replay).sort((a, b) => strength(a) - strength(b));
    const columns = (['loss', 'win', 'draw', 'stopped'] as const).flatMap((result) => {
      const cards = kept.filter((played) => resultOf(played) === result).map((played) => this.#card(played));
      if (result === 'win') cards.reverse();
      const folded = cards.splice(MOST_UNFOLDED);
      const more =
        folded.length > 0 && markup`<details><summary>${words.moreReplays(folded.length)}</summary>${folded}</details>`;
      return cards.length > 0 ? markup`<div>${cards}${more}</div>` : [];
    });
    return section(
      'replays',
      words.replays,
      kept.length > 0 ? markup`<div class="pair">${columns}</div>` : paragraph(words.noReplays),
    );
  }

  byOpponent(): Markup {
    const { words, results } = this;
    const byRival = new Map<string | null, Played[]>();
    for (const played of this.#played)
      for (const rival of played.rivals)
        getOrAdd(byRival, rival.entrant, () => []).push({ ...played, rivals: [rival] });
    const rows = results.standings.map(({ name, rank }, column) => {
      const [score, met] = [results.crossTable[this.row][column], byRival.get(name)];
      if (!score || !met) return undefined;
      const lines = met.slice(0, MOST_FOR_AN_OPPONENT).map((played) => this.#line(played));
      return markup`<details class="opponent"><summary><small>${rank}</small>${nameOf(name)}${scoreBar(score)}<b>${scoreText(score)}</b></summary>
<ul id="${opponentAnchor(column)}">${lines}</ul>${met.length > lines.length && paragraph(words.moreMatches(met.length - lines.length))}</details>\n`;
    });
    return section('opponents', words.byOpponent, markup`<p class="hint">${words.byOpponentKey}</p>${rows}`);
  }

  #card(played: Played): Markup {
    const { words, watchPages } = this;
    const { match, seat, rivals } = played;
    const names = rivals.slice(0, MOST_RIVALS_NAMED).map(({ entrant }) => nameOf(entrant!));
    const against = words.against(joined([...names, rivals.length > names.length && '…'], ', '));
    const forfeit = match.forfeits.find(({ team }) => team === seat.team);
    const turningPoint =
      forfeit ?? (resultOf(played) === 'loss' ? watchPages.firstDeath(match.id, seat.team) : undefined);
    const shortcut =
      turningPoint &&
      markup`<a class="moment" href="${watchPages.addressOf(match.id, turningPoint)}">${(forfeit ? words.forfeitedIn : words.firstFellIn)(turningPoint.round)}</a>`;
    return markup`<div class="card">${this.#badge(played)}<div><b>${against}</b><small>${this.#facts(played)}</small>${shortcut}</div>
<a class="button" href="${watchPages.addressOf(match.id)}">${words.watch}</a></div>\n`;
  }

  #line(played: Played): Markup {
    const { id } = played.match;
    const address = this.watchPages.addressOf(id);
    const end = address ? markup`<a href="${address}">${this.words.watch}</a>` : markup`<kbd>${id}</kbd>`;
    return markup`<li>${this.#badge(played)}<span>${this.#facts(played)}</span>${end}</li>`;
  }

  #badge(played: Played): Markup {
    const result = resultOf(played);
    return markup`<b class="${result}">${this.words.results[result]}</b>`;
  }

  #facts({ match, seat, rivals }: Played): Markup {
    const { words } = this;
    const { maps } = this.results;
    const gaveUp = (each: Seat) => match.forfeits.some(({ team }) => team === each.team);
    const hasForfeit = gaveUp(seat) || rivals.every(gaveUp);
    const named = maps[match.map].seats.find(({ team }) => team === seat.team);
    return joined([
      match.seats.length > 2 && seat.place > 0 && words.place(seat.place, match.seats.length),
      maps.length > 1 && mapName(words, maps[match.map]),
      words.seed(match.seed),
      words.inSeat(nameOf(seatName(words, named ?? seat))),
      words.roundCount(match.rounds),
      hasForfeit ? words.byForfeit : match.outcome === 'limit' && words.onLimit,
    ]);
  }
}

function scoreBar({ wins, draws, losses }: Score): Markup {
  const parts = Object.entries({ win: wins, draw: draws, loss: losses }).map(
    ([result, count]) => count > 0 && markup`<i class="${result}" style="flex:${count}"></i>`,
  );
  return markup`<span class="score">${parts}</span>`;
}
