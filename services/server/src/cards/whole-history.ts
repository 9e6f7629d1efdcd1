import { during, type Scope } from '../analytics/scope';

/** The same scope from its gate's first request to its last. */
export function wholeHistory(scope: Scope): Scope {
  const [gate] = scope.gates;
  return gate ? during(scope, gate.firstDay, gate.lastDay) : scope;
}
