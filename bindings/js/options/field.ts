import * as v from 'valibot';

/** What the CLI, the page and the docs know of an option. */
export interface OptionInfo {
  /** How text turns into a value. `code` has no text form, and so no flag. */
  type: 'number' | 'boolean' | 'text' | 'choice' | 'ids' | 'list' | 'range' | 'columns' | 'code';
  /** Completes "must be …". */
  expected: string;
  description: string;
  choices?: readonly string[];
  default?: string | number | boolean;
  accepts(value: unknown): boolean;
}

export interface Field<Value> extends OptionInfo {
  accepts(value: unknown): value is Value;
}

export type Fields = Record<string, Field<unknown>>;
type ValueOf<Each> = Each extends Field<infer Value> ? Value : never;

/** The options as a caller gives them. */
export type Given<Set> = { [Name in keyof Set]?: ValueOf<Set[Name]> };

/** The options with their defaults filled in. */
export type Resolved<Set> = Given<Set> & {
  [Name in keyof Set as Set[Name] extends { default: unknown } ? Name : never]: ValueOf<Set[Name]>;
};

/** @internal */
export function field<Value>(
  schema: v.GenericSchema<Value>,
  type: OptionInfo['type'],
  expected: string,
  description: string,
): Field<Value> {
  return { type, expected, description, accepts: (value): value is Value => v.is(schema, value) };
}

export function withDefault<Value extends string | number | boolean>(
  base: Field<Value>,
  value: NoInfer<Value>,
): Field<Value> & { default: Value } {
  return { ...base, default: value };
}

export function integer(low: number, high: number, description: string): Field<number> {
  const schema = v.pipe(v.number(), v.integer(), v.minValue(low), v.maxValue(high));
  return field(schema, 'number', `a whole number from ${low} to ${high}`, description);
}

export function number(low: number, high: number, description: string): Field<number> {
  const schema = v.pipe(v.number(), v.minValue(low), v.maxValue(high));
  return field(schema, 'number', `a number from ${low} to ${high}`, description);
}

/** @internal */
export const fractionSchema = v.pipe(v.number(), v.gtValue(0), v.ltValue(1));

export function fraction(description: string): Field<number> {
  return field(fractionSchema, 'number', 'a number above 0 and below 1', description);
}

export function boolean(description: string): Field<boolean> {
  return field(v.boolean(), 'boolean', 'true or false', description);
}

export function choice<const Choice extends string>(
  choices: readonly Choice[],
  description: string,
): Field<Choice> {
  const expected = `one of ${choices.map((each) => `'${each}'`).join(', ')}`;
  return { ...field(v.picklist(choices), 'choice', expected, description), choices };
}

export function signal(description: string): Field<AbortSignal> {
  return field(v.instance(AbortSignal), 'code', 'an AbortSignal', description);
}
