/** The simulator puts names between backticks. */
export function withCode(message: string) {
  return message.split('`').map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}
