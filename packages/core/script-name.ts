/** Whether a file is named as a bot's source: TypeScript, JavaScript or Python. */
export function isScriptName(file: string): boolean {
  return /\.[cm]?[jt]s$/i.test(file) || isPythonName(file);
}

export function isPythonName(file: string): boolean {
  return /\.py$/i.test(file);
}
