import { LowrankError, show } from '../errors.ts';
import type { Fields, Resolved } from './field.ts';

/** Checks a caller's options and fills in the defaults. `owner` names the call in an error. */
export function parseOptions<Set extends Fields>(
  fields: Set,
  given: unknown = {},
  owner: string,
): Resolved<Set> {
  if (
    typeof given !== 'object' ||
    given === null ||
    Array.isArray(given) ||
    given instanceof Promise
  ) {
    throw new LowrankError(
      'INVALID_OPTION',
      `The options of ${owner} must be an object, not ${show(given)}.`,
    );
  }
  const options: Record<string, unknown> = {};
  for (const name in fields) {
    if (fields[name].default !== undefined) options[name] = fields[name].default;
  }
  for (const [name, value] of Object.entries(given)) {
    if (value === undefined) continue;
    if (!Object.hasOwn(fields, name)) {
      const known = Object.keys(fields).map((each) => `\`${each}\``);
      throw new LowrankError(
        'UNKNOWN_OPTION',
        `\`${name}\` is not an option of ${owner}, which takes ${known.join(', ') || 'none'}.`,
      );
    }
    const { accepts, expected } = fields[name];
    if (!accepts(value)) {
      throw new LowrankError(
        'INVALID_OPTION',
        `\`${name}\` must be ${expected}, not ${show(value)}.`,
      );
    }
    options[name] = value;
  }
  return options as Resolved<Set>;
}
