let usingKeyboard = true;

addEventListener('pointerdown', () => (usingKeyboard = false), { capture: true });
addEventListener('keydown', ({ key }) => (usingKeyboard ||= key === 'Tab'), { capture: true });

/** Whether the control in focus was reached by Tab. One that was merely clicked should not keep Space and the arrows. */
export function isUsingKeyboard(): boolean {
  return usingKeyboard;
}
