using System.Numerics;
using Ecsuite;

namespace Adapter;

/// <summary>The steps that games are made of. The suite's ecsuite/game.h says what each must do.</summary>
internal sealed class Steps(Game game) : ISteps
{
    private readonly Toy<object> toy = new();
    private readonly ulong[] handles = game.Handles;
    private readonly string[] names = [.. game.Types.Select((_, type) => $"type{type}")];

    public static Games Games() => new(game => new Steps(game))
    {
        RelationsNote = "keeps parents and targets in components",
    };

    public void Spawn(int shape, ReadOnlySpan<Birth> births)
    {
        (int[] types, int depth) = game.Shapes[shape];
        foreach (Birth birth in births)
        {
            handles[birth.Entity] = toy.Spawn();
            Dictionary<string, object> components = Components(birth.Entity);
            components["position"] = new Vector { Value = birth.Position };
            components["velocity"] = new Vector { Value = birth.Velocity };
            foreach (int type in types)
            {
                components[names[type]] = Words(type, birth.Value);
            }
            if (depth > 0)
            {
                components["parent"] = handles[birth.Parent];
                components[$"depth{depth}"] = true;
            }
        }
    }

    public void Destroy(bool parents, ReadOnlySpan<int> entities)
    {
        foreach (int entity in entities)
        {
            toy.Destroy(handles[entity]);
        }
        foreach (ulong child in parents ? Children() : [])
        {
            if (toy.Components(Linked(child, "parent")) is null)
            {
                toy.Destroy(child);
            }
        }
    }

    public void Add(int type, ReadOnlySpan<Change> values)
    {
        foreach ((int entity, int value) in values)
        {
            Components(entity)[names[type]] = Words(type, value);
        }
    }

    public void Remove(int type, ReadOnlySpan<int> entities)
    {
        foreach (int entity in entities)
        {
            Components(entity).Remove(names[type]);
        }
    }

    public long Move()
    {
        List<ulong> matches = toy.Query(["position", "velocity"], []);
        matches.ForEach(entity => Position(entity) += Velocity(entity));
        return matches.Count;
    }

    public long RunSystem(int system)
    {
        (int reads, int[] with, int[] without) = game.Systems[system];
        List<ulong> matches = toy.Query(
            [names[reads], "position", .. with.Select(type => names[type])], [.. without.Select(type => names[type])]);
        matches.ForEach(entity => Position(entity).Y += FirstWord(entity, reads));
        return matches.Count;
    }

    public long LookUp(ReadOnlySpan<int> entities) => Tally(entities, SumOfPosition);

    public long Read(int type, ReadOnlySpan<int> entities) => Tally(entities, entity => FirstWord(entity, type));

    public void Reparent(ReadOnlySpan<Change> parents) => Link("parent", parents);

    public long Propagate()
    {
        List<ulong> children = Children();
        children.ForEach(child => Position(child).Z = Position(Linked(child, "parent")).Z + Velocity(child).Z);
        return children.Count;
    }

    public void Retarget(int relation, ReadOnlySpan<Change> targets) => Link($"target{relation}", targets);

    public long Follow(int relation, ReadOnlySpan<int> entities)
    {
        string name = $"target{relation}";
        return Tally(entities, entity => SumOfPosition(Linked(entity, name)));
    }

    private Dictionary<string, object> Components(int entity) => toy.Components(handles[entity])!;

    private ref Vector3 Position(ulong entity) => ref ((Vector)toy.Components(entity)!["position"]).Value;

    private Vector3 Velocity(ulong entity) => ((Vector)toy.Components(entity)!["velocity"]).Value;

    private ulong Linked(ulong entity, string name) => (ulong)toy.Components(entity)![name];

    private long SumOfPosition(ulong entity) => (long)Vector3.Dot(Position(entity), Vector3.One);

    // A tag has no words.
    private int[] Words(int type, int value)
    {
        int[] words = [value];
        Array.Resize(ref words, game.Types[type].Size / sizeof(int));
        return words;
    }

    private int FirstWord(ulong entity, int type) =>
        toy.Components(entity)!.GetValueOrDefault(names[type]) is int[] words ? words.FirstOrDefault(1) : 0;

    // A tag for each depth lets queries find them, parents first.
    private List<ulong> Children() =>
        [.. Enumerable.Range(1, game.Depth).SelectMany(depth => toy.Query([$"depth{depth}"], []))];

    private void Link(string name, ReadOnlySpan<Change> links)
    {
        foreach ((int entity, int other) in links)
        {
            Components(entity)[name] = handles[other];
        }
    }

    private long Tally(ReadOnlySpan<int> entities, Func<ulong, long> of)
    {
        long tally = 0;
        foreach (int entity in entities)
        {
            tally += of(handles[entity]);
        }
        return tally;
    }

    private sealed class Vector
    {
        public Vector3 Value;
    }
}
