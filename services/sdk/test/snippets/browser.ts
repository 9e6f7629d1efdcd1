// <manual>
import { timeOnScreen } from '@gatewatch/sdk/browser';
// </manual>

export function wire(card: Element, button: Element, send: (decision: object) => void) {
  // <manual>
  const timer = timeOnScreen(card);
  button.addEventListener('click', () => send({ outcome: 'approve', readMs: timer.readMs() }));
  // </manual>
}
