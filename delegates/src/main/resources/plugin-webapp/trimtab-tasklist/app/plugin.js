// Tasklist loads a script for each plugin. This one adds no view.
export default [];
