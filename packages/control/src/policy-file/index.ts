export { PolicyDocument, PolicyFileError } from './policy-document.ts';
export { readPolicyTextSync } from './read.ts';
