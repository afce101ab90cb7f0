export const kebab = (name: string) =>
  name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** What is no number stays text, so that the API's error shows what was typed. */
export const toNumber = (text: string) =>
  text.trim() && !Number.isNaN(Number(text)) ? Number(text) : text;

/** One word for a POSIX shell, which runs nothing that is in it. */
export const shellWord = (text: string) =>
  /^[\w.,:=+/@%-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;

function flagValue(value: unknown): string {
  if (Array.isArray(value)) return value.join();
  if (typeof value !== 'object' || value === null) return value === '\t' ? 'tab' : String(value);
  return Object.entries(value)
    .map(([role, column]) => `${role}=${column ?? 'none'}`)
    .join();
}

/** The flags that give these options, one to an entry. */
export function flagList(options: object): string[] {
  return Object.entries(options)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) =>
      typeof value === 'boolean'
        ? `--${value ? '' : 'no-'}${kebab(name)}`
        : `--${kebab(name)} ${shellWord(flagValue(value))}`,
    );
}

export const asFlags = (options: object) => flagList(options).join(' ');
