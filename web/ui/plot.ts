// Loaded with the first chart. Naming the marks leaves the rest of the library out of the build.
export { barY, dot, line, plot, ruleX } from '@observablehq/plot';
