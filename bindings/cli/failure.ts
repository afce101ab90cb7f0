/** A failure of the CLI's own, with a message that is ready to print. */
export class Failure extends Error {}

/** The command line itself is wrong. */
export class WrongCall extends Failure {}
