/** Whether a file is named as TypeScript or JavaScript. */
export function isScriptName(file: string): boolean {
  return /\.[cm]?[jt]s$/i.test(file);
}
