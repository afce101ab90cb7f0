/** Options by their names, as a form sets them. */
export type Values = Record<string, unknown>;
