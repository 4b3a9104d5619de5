/** Every failure of the library. The message names the column, row or option at fault. */
export class CredenceError extends Error {
  override readonly name = "CredenceError";
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
