import { parseCondition, type Condition } from '../../../conditions/parse.ts';
import { ArenaError } from '../../../core/errors.ts';

const OPERATOR = /^([=!<>]=?|and|or)$/i;

/** A shell splits a condition that lacks its quotes, and all but the first word arrive among the files. */
export function conditionBeside(files: readonly string[], text: string): Condition {
  if (!files.some((file) => OPERATOR.test(file))) return parseCondition(text);
  throw new ArenaError('usage', `Put the whole condition in quotes, as in 'why == "approach" and team == 1'.`);
}
