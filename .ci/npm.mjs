/** The caller's variables, without those by which an npm or pnpm that runs us would steer one that we run. */
export function plainEnvironment() {
  const steering =
    /^(npm_(package_|lifecycle_|config_(global|location|(local_)?prefix|omit|user_agent)$)|pnpm_)/;
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !steering.test(name)));
}
