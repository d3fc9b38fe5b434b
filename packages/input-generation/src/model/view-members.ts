/** A use of a mounted component, as `<effects>` or `<button 1>.onClick`. Any version of the component can be asked it. */
export function isViewMember(name: string): boolean {
  return name.startsWith('<');
}
