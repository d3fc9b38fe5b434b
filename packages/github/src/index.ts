export { answerComment, type OnCommentOptions, type OnCommentResult } from './accept/on-comment.js';
export { commentOnPullRequest, type CommentOptions, type CommentResult } from './comment.js';
export { initGitHub, type InitOptions, type InitResult } from './setup/init-github.js';
