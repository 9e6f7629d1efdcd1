export { drill } from './drill/drill';
export type { DrilledGate, DrillPlan, DrillResult, DrillSetting } from './drill/drilled-gate';
export { Gate } from './gate';
export { type ErrorCode, GatewatchError } from './gatewatch-error';
export type { GateOptions } from './options';
export type { PermitStore } from './permits/permit-store';
export type * from './shapes';
