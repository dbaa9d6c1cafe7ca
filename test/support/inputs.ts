import { loadScenario } from '../../packages/scenario/load.ts';
import { findSave } from '../../packages/scenario/saves.ts';

/** A match's input from a save's number, a scenario's text, or a scenario as an object. */
export function inputOf(source, strategies, { seed = '1', set, use, rounds, trace = 'auto', interventions = [] } = {}) {
  const written = typeof source === 'number' ? findSave(source).text : source;
  const text = typeof written === 'string' ? written : JSON.stringify(written);
  const { scenario } = loadScenario(text, { strategies, set, use, rounds });
  return { scenario, seed: String(seed), interventions, trace };
}
