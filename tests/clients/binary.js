import {fileURLToPath} from 'node:url'

// YOMIKIRI names the binary; the default is the one that `cargo test` builds.
export const binary =
  process.env.YOMIKIRI ?? fileURLToPath(new URL('../../target/debug/yomikiri', import.meta.url))
