import type { Playback } from '../playback/playback.ts';
import { Story } from './models/story.ts';

const stories = new WeakMap<Playback, Story | undefined>();

const RETRY_MS = 10;

async function seeksDone(playback: Playback): Promise<void> {
  while (playback.seeking) await new Promise((resume) => setTimeout(resume, RETRY_MS));
}

/** The selected unit's story, which all panels share. Asking for it starts the reading. */
export function selectedStory(playback: Playback): Story | undefined {
  const { replay, selectedUnit, round } = playback;
  let story = stories.get(playback);
  if (story?.replay !== replay || story.unit !== selectedUnit) {
    story?.cancel();
    story = selectedUnit === undefined ? undefined : new Story(replay, selectedUnit, round, () => seeksDone(playback));
    stories.set(playback, story);
  }
  story?.attend(round);
  return story;
}
