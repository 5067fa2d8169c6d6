namespace Adapter;

/// <summary>A toy ECS, which stands in for your library: a map of components for each entity.</summary>
internal sealed class Toy<TValue>
{
    private readonly Dictionary<ulong, Dictionary<string, TValue>> entities = [];
    private ulong last;

    public ulong Spawn()
    {
        entities[++last] = [];
        return last;
    }

    public void Destroy(ulong entity) => entities.Remove(entity);

    /// <summary>Null for a dead entity.</summary>
    public Dictionary<string, TValue>? Components(ulong entity) => entities.GetValueOrDefault(entity);

    /// <summary>The list is a copy, so the world may change while it is read.</summary>
    public List<ulong> Query(string[] allOf, string[] noneOf) =>
        [.. entities.Where(entry => allOf.All(entry.Value.ContainsKey) && !noneOf.Any(entry.Value.ContainsKey))
            .Select(entry => entry.Key)];
}
