export default {
  abilities: ['rewind'],
  decide: (view) =>
    view.round === 4 || view.round === 8 ? { type: 'ability', name: 'rewind', rounds: 2 } : { type: 'idle' },
};
