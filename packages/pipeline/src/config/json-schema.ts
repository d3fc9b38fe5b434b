/** The clean form of confidence.yml, for editors. */
export async function configJsonSchema(): Promise<object> {
  return (await import('./schema.js')).settingsSchema.toJSONSchema({ io: 'input', target: 'draft-07' });
}
