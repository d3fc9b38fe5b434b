/** The repository or a ref cannot be used. The message is one line, with the cause and the remedy. */
export class RepositoryError extends Error {
  override readonly name = 'RepositoryError';
}
