export const LAPTOP = { viewport: { width: 1366, height: 650 }, reducedMotion: 'reduce' };
export const PHONE = { viewport: { width: 390, height: 720 }, reducedMotion: 'reduce', hasTouch: true, isMobile: true };

/** Goes through each unit's decision in these rounds, and returns those of which a part is out of view. */
export function hiddenDecisions(page, rounds) {
  return page.locator('arena-inspector').evaluate(async (inspector, rounds) => {
    const { playback, shadowRoot } = inspector;
    const hidden = [];
    for (const round of rounds) {
      await playback.seek(round);
      const { before, actors } = playback.transition;
      for (const id of Array.from(actors, (slot) => before.units.id[slot])) {
        playback.selectUnit(id);
        let decision;
        do await new Promise((resume) => setTimeout(resume));
        while (!(decision = shadowRoot.querySelector('arena-decision')?.shadowRoot));
        const parts = [shadowRoot.querySelector('.health'), ...decision.querySelectorAll('.summary, .reasons')];
        const fits = parts.every((part) => part.getBoundingClientRect().bottom <= innerHeight);
        if (!fits || parts.length < 3) hidden.push({ round, id });
      }
    }
    return hidden;
  }, rounds);
}
