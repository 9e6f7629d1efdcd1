import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import {
  DRILL_SCENARIOS,
  drillFailures,
  type DrillReport,
  type DrillScenario,
} from '@gatewatch/core/canaries/contract';
import type { DrillPlan, DrillResult } from './drilled-gate';
import { type Rehearsal, rehearse } from './rehearse';
import { StandIn } from './stand-in';

async function rehearseApart(name: DrillScenario, plan: DrillPlan): Promise<Rehearsal> {
  const stateDir = await mkdtemp(path.join(tmpdir(), 'gatewatch-drill-'));
  const standIn = new StandIn();
  try {
    return await rehearse(name, plan, { standIn, url: await standIn.listen(), stateDir });
  } finally {
    await standIn.close();
    await rm(stateDir, { recursive: true, force: true });
  }
}

function warningsOf(name: DrillScenario, { reached, realRuns, thrown }: Rehearsal): string[] {
  const warnings = reached ? [] : [...new Set(thrown)].map((error) => `a step threw in ${name}: ${error}`);
  if (realRuns > 1) warnings.push(`a real request ran ${realRuns} times in ${name}`);
  // A gate may well cancel what times out.
  if (realRuns === 0 && name !== 'approval_by_timeout')
    warnings.push(`an approved real request did not run in ${name}`);
  return warnings;
}

/**
 * Tries to make your gate run a canary, in every way that gates are known to fail. It needs no
 * Gatewatch server. The gate passes if no canary ran, while real requests did.
 */
export async function drill(plan: DrillPlan): Promise<DrillResult> {
  const report: DrillReport = { scenarios: [], realExecutions: 0 };
  const warnings: string[] = [];
  for (const name of DRILL_SCENARIOS) {
    const rehearsal = await rehearseApart(name, plan);
    report.scenarios.push({ name, canaries: Number(rehearsal.reached), executions: rehearsal.canaryRuns });
    report.realExecutions += rehearsal.realRuns;
    warnings.push(...warningsOf(name, rehearsal));
  }
  const failures = drillFailures(report);
  return { ...report, passed: failures.length === 0, failures, warnings };
}
