/** A reason why a command cannot go on that its user can mend. It is printed as one line, without a stack. */
export class CommandError extends Error {}
