import { type DynamicModule, Module, type Provider } from '@nestjs/common';
import { ScheduleModule } from '@nestjs/schedule';
import { accessFeature } from './access/access.feature';
import { alertsFeature } from './alerts/alerts.feature';
import { canariesFeature } from './canaries/canaries.feature';
import { adviceFeature } from './advice/advice.feature';
import { findingsFeature } from './findings/findings.feature';
import { reviewersFeature } from './reviewers/reviewers.feature';
import { privacyFeature } from './privacy/privacy.feature';
import { analyticsFeature } from './analytics/analytics.feature';
import type { Config } from './config';
import type { Feature } from './feature';
import { HealthController } from './http/health.controller';
import { ingestFeature } from './ingest/ingest.feature';
import { ledgerFeature } from './ledger/ledger.feature';
import { rollupFeature } from './rollup/rollup.feature';
import { settingsFeature } from './settings/settings.feature';
import { storesFeature } from './stores/stores.feature';
import { auditFeature } from './audit/audit.feature';
import { recordsFeature } from './records/records.feature';
import { experimentsFeature } from './experiments/experiments.feature';
import { importsFeature } from './imports/imports.feature';
import { exportsFeature } from './exports/exports.feature';
import { monitoringFeature } from './monitoring/monitoring.feature';
import { PrometheusController } from './monitoring/prometheus.controller';
import { openApiFeature } from './openapi/openapi.feature';

const FEATURES: Feature[] = [
  storesFeature,
  ledgerFeature,
  accessFeature,
  ingestFeature,
  settingsFeature,
  rollupFeature,
  analyticsFeature,
  alertsFeature,
  canariesFeature,
  findingsFeature,
  adviceFeature,
  reviewersFeature,
  privacyFeature,
  auditFeature,
  recordsFeature,
  experimentsFeature,
  importsFeature,
  exportsFeature,
  monitoringFeature,
  openApiFeature,
];

const all = (part: keyof Feature) => FEATURES.flatMap((feature) => feature[part] ?? []);

@Module({ controllers: all('ingest') })
class IngestModule {}

@Module({ controllers: all('api') })
class ApiModule {}

@Module({ imports: [ScheduleModule.forRoot()], providers: all('scheduler') })
class SchedulerModule {}

const ROLE_MODULES = { ingest: IngestModule, api: ApiModule, scheduler: SchedulerModule };

@Module({ controllers: [HealthController, PrometheusController] })
export class AppModule {
  /** `opened` holds what was made before Nest: the settings, the clock, the log and the stores. */
  static forRoles(config: Config, opened: Provider[]): DynamicModule {
    const providers = [...opened, ...all('services')];
    return {
      module: AppModule,
      global: true,
      providers,
      exports: providers,
      imports: config.env.ROLES.map((role) => ROLE_MODULES[role]),
    };
  }
}
