// Wants to read a file. The sandbox has none, so this entrant does not load.
import { readFileSync } from 'node:fs';

export default {
  decide: () => JSON.parse(readFileSync('plan.json', 'utf8')),
};
