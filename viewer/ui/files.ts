/** Opens the system's file picker. Resolves to no files if it is cancelled. */
export function pickFiles(multiple: boolean): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple });
  input.click();
  return new Promise((resolve) => {
    for (const type of ['change', 'cancel']) input.addEventListener(type, () => resolve([...(input.files ?? [])]));
  });
}

/** Has the browser save a file. */
export function download(file: File): void {
  const link = Object.assign(document.createElement('a'), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  URL.revokeObjectURL(link.href);
}
