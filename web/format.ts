/** Such as "1 user" or "9,724 items". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

/** With this many decimals, or more where the number is too small to show with them. */
export function decimals(value: number, places: number): string {
  return value !== 0 && Math.abs(value) < 10 ** (1 - places)
    ? value.toPrecision(2)
    : value.toFixed(places);
}
