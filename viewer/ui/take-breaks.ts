const WORK_MS = 10;

/** For a long loop: awaiting the function that this returns lets the page answer input now and then. */
export function takeBreaks(): () => Promise<void> {
  let sinceMs = performance.now();
  return async () => {
    if (performance.now() - sinceMs < WORK_MS) return;
    // A message is a task of its own, like a timer, but without a timer's least delay.
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
    port1.close();
    sinceMs = performance.now();
  };
}
