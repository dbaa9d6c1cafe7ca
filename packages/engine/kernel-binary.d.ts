declare module '#kernel-binary' {
  /** The compiled kernel, in Base64. */
  const binary: string;
  export default binary;
}
