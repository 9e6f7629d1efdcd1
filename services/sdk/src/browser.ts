export interface ScreenTimer {
  /** Milliseconds on screen so far. Send it as a decision's `readMs`. */
  readMs(): number;
  /** Stops counting, and returns the total. */
  stop(): number;
}

/** Counts the time for which any part of `card` is in the viewport of a visible tab. */
export function timeOnScreen(card: Element): ScreenTimer {
  let total = 0;
  let since: number | undefined;
  let inViewport = false;

  const readMs = () => Math.round(total + (since === undefined ? 0 : performance.now() - since));
  const update = () => {
    total = readMs();
    since = inViewport && document.visibilityState === 'visible' ? performance.now() : undefined;
  };
  const observer = new IntersectionObserver((entries) => {
    inViewport = entries.at(-1)?.isIntersecting ?? false;
    update();
  });
  observer.observe(card);
  document.addEventListener('visibilitychange', update);

  return {
    readMs,
    stop() {
      observer.disconnect();
      document.removeEventListener('visibilitychange', update);
      inViewport = false;
      update();
      return total;
    },
  };
}
