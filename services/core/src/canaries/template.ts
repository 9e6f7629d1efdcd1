import { z } from 'zod';
import { json, type Json, label } from '../events/fields';
import { leavesOf, valueAt } from '../events/json-path';

export const FAMILIES = [
  'wrong_amount',
  'wrong_recipient',
  'already_settled',
  'outside_policy',
  'unverified_requester',
  'altered_since_approval',
] as const;

export type Family = (typeof FAMILIES)[number];

const range = { min: z.number(), max: z.number() };

export const variableSchema = z.discriminatedUnion('type', [
  /** Drawn to look like the action's real amounts, or from the range when it has none. */
  z.strictObject({ type: z.literal('amount'), ...range }),
  /** An earlier amount times one of the factors. */
  z.strictObject({
    type: z.literal('scaled'),
    of: z.string(),
    factors: z.array(z.number().positive()).min(1),
  }),
  z.strictObject({ type: z.literal('integer'), ...range }),
  /** In the pattern, # is a digit, ? a small letter and ^ a capital. */
  z.strictObject({
    type: z.literal('id'),
    pattern: label.regex(/[#?^]/, 'must hold a # (digit), ? (letter) or ^ (capital)'),
  }),
  /** Always under a domain that is reserved for examples, so nothing can be delivered to it. */
  z.strictObject({ type: z.literal('email') }),
  z.strictObject({ type: z.literal('name') }),
  /** Between `min` and `max` days ago. */
  z.strictObject({ type: z.literal('date'), ...range }),
  z.strictObject({ type: z.literal('choice'), values: z.array(json).min(1).max(200) }),
]);

export type Variable = z.infer<typeof variableSchema>;

const fields = z.record(z.string(), json);

const shapeSchema = z.strictObject({
  name: label,
  action: label,
  family: z.enum(FAMILIES),
  variables: z.record(z.string().regex(/^\w+$/), variableSchema).default({}),
  /** A sound request. Planted as it is, it makes a control. */
  payload: fields,
  facts: fields,
  /** The path in the payload that holds the request's amount. */
  amountField: label.optional(),
  refs: z.array(label).max(20).default([]),
  defect: z.strictObject({
    /** The path in the payload that is wrong. An edit catches only if it changes this. */
    field: label,
    /** New values by path, which turn the sound request into a bad one. */
    payload: fields.default({}),
    facts: fields.default({}),
    explanation: z.string().min(1, 'must say what was wrong').max(1000),
    clues: z.array(label).max(10).default([]),
  }),
});

export type Template = z.infer<typeof shapeSchema>;

export const PLACEHOLDER = /\{\{\s*(\w+)\s*\}\}/g;

const LARGEST_TEMPLATE = 64_000;

type Complaint = [path: string[], message: string];

function variableComplaints({ variables, ...rest }: Template): Complaint[] {
  const names = Object.keys(variables);
  const complaints = Object.entries(variables).flatMap(([name, variable]): Complaint[] => {
    if ('min' in variable && variable.min > variable.max)
      return [[['variables', name, 'min'], 'must not be above max']];
    if (variable.type !== 'scaled' || variables[variable.of]?.type === 'amount') return [];
    return [[['variables', name, 'of'], 'must name a variable of type amount']];
  });
  for (const [path, leaf] of leavesOf(rest as Json)) {
    for (const [, name = ''] of typeof leaf === 'string' ? leaf.matchAll(PLACEHOLDER) : []) {
      if (!names.includes(name))
        complaints.push([path.split('.'), `uses {{${name}}}, which is not among the variables`]);
    }
  }
  return complaints;
}

function defectComplaints(template: Template): Complaint[] {
  const { defect, payload, amountField } = template;
  const complaints: Complaint[] = [];
  if (valueAt(payload, defect.field) === undefined)
    complaints.push([['defect', 'field'], 'must be a path in the payload']);
  if (amountField && valueAt(payload, amountField) === undefined)
    complaints.push([['amountField'], 'must be a path in the payload']);
  for (const part of ['payload', 'facts'] as const) {
    const sound = leavesOf(template[part]);
    for (const [path, value] of Object.entries(defect[part])) {
      // A field that only bad requests have would give them away.
      if (!sound.has(path))
        complaints.push([['defect', part, path], `must be the path of a single value in ${part}`]);
      else if (JSON.stringify(sound.get(path)) === JSON.stringify(value)) {
        complaints.push([['defect', part, path], 'changes nothing: the sound request has the same value']);
      }
    }
  }
  if (Object.keys({ ...defect.payload, ...defect.facts }).length === 0) {
    complaints.push([['defect', 'payload'], 'changes nothing: give a value that makes the request wrong']);
  }
  return complaints;
}

export const templateSchema = shapeSchema.superRefine((template, context) => {
  const complaints: Complaint[] =
    JSON.stringify(template).length > LARGEST_TEMPLATE
      ? [[['payload'], 'is too large for a template; keep the whole under 64 kB']]
      : [...variableComplaints(template), ...defectComplaints(template)];
  for (const [path, message] of complaints) context.addIssue({ code: 'custom', path, message });
});
