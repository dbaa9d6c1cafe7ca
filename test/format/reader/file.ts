// A reader of format 1 that follows docs/format.md and docs/format-coding.md, and shares no code with arena.
// When it disagrees with arena, mend the pages first.
import { need } from './arithmetic.ts';
import { fromBlock, intactRecords, recordAt } from './records.ts';

const TAIL_BYTES = 40;

/** The header, the stage, the intact chunks, still coded, and the footer if there is one. */
export function openFile(file: Buffer) {
  need(file.toString('latin1', 17, 36) === '\xa4kind\xa6header\xa6format', 'it does not start with a header');
  if (file[36] > 1) throw new Error(`The file has format ${file[36]}, and this reader knows format 1.`);
  const header = recordAt(file, 0);
  let record = header;
  while (record && record.fields.kind !== 'stage') record = recordAt(file, record.end);
  need(record, 'its header or stage is not intact');
  const body = byIndex(file) ?? byScan(file, record.end);
  return { header: header.fields, stage: readStage(record.fields), ...body };
}

function readStage({ data }) {
  const stage = fromBlock(data);
  const terrain = new Uint8Array(stage.width * stage.height);
  terrain.set(stage.terrain);
  let team = -1;
  const teams = stage.teams.map(({ skip = 0, ...looks }) => ({ team: (team += 1 + skip), ...looks }));
  return { ...stage, terrain, teams };
}

function byIndex(file: Buffer) {
  const tail = recordAt(file, file.length - TAIL_BYTES);
  if (tail?.fields.kind !== 'tail') return undefined;
  const record = recordAt(file, tail.offset - file.readUInt32BE(file.length - 4));
  if (record?.fields.kind !== 'footer' || record.fields.offset !== record.offset) return undefined;
  const footer = readFooter(record.fields);
  const chunks = footer.index.flatMap(({ from, to, offset, size }) => {
    const chunk = recordAt(file, offset);
    if (!chunk) return [];
    need(chunk.fields.from === from && chunk.fields.to === to && chunk.end === offset + size, 'its index is wrong');
    return [chunk.fields];
  });
  return { chunks, footer };
}

function byScan(file: Buffer, offset: number) {
  const chunks = [];
  let footer;
  for (const { fields } of intactRecords(file, offset)) {
    if (fields.kind === 'header') break;
    if (fields.kind === 'footer') footer ??= readFooter(fields);
    if (fields.kind === 'chunk' && fields.from > (chunks.at(-1)?.to ?? -1)) chunks.push(fields);
  }
  return { chunks, footer: footer?.result.rounds === chunks.at(-1)?.to ? footer : undefined };
}

function sums(steps: number[]): number[] {
  let sum = 0;
  return steps.map((step) => (sum += step));
}

function readFooter({ result, data }) {
  const { index, lost, teams, summary } = fromBlock(data);
  const offsets = sums(index.offset);
  return {
    result,
    lost,
    teams,
    index: sums(index.from).map((from, row) => {
      return { from, to: from + index.rounds[row] - 1, offset: offsets[row], size: index.size[row] };
    }),
    summary: {
      rounds: sums(summary.rounds),
      teams: summary.teams.map(({ team, alive, kills, deaths }) => {
        return { team, alive: sums(alive), kills: sums(kills), deaths: sums(deaths) };
      }),
      marks: summary.marks,
    },
  };
}
