/** Set by the build, which compiles this folder twice: into the decoder and into the encoder. */
declare const DECODING: boolean;
