declare module '#coder-binary/*' {
  /** The compiled `encoder` or `decoder`, in Base64. */
  const binary: string;
  export default binary;
}
