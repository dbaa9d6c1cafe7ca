import { Option } from 'commander';
import { wholeNumber } from '../../options.ts';

const MOST_JOBS = 256;

export function jobsOption(): Option {
  const option = new Option('-j, --jobs <count>', 'how many matches to play at once (default: one for each core)');
  return option.argParser(wholeNumber(1, MOST_JOBS));
}
