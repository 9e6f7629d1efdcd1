'use client';

import { GatePage } from '../shell/gate-page';
import { Breakdown } from './breakdown';
import { Coverage } from './coverage';
import { NumberTabs } from './number-tabs';
import { Outcomes } from './outcomes';
import { PastFindings } from './past-findings';
import { Verdict } from './verdict';

export function OverviewPage() {
  return (
    <GatePage title="Overview">
      <Verdict />
      <NumberTabs />
      <div className="columns">
        <Breakdown />
        <Outcomes />
      </div>
      <PastFindings />
      <Coverage />
    </GatePage>
  );
}
