using Ecsuite;

namespace Adapter;

/// <summary>One world. It translates the suite's requests, which its docs/pipe.md lists.</summary>
internal sealed class World
{
    private readonly Toy<long> toy = new();

    public static void Main()
    {
        var claims = new Claims("toy", "0.1.0")
        {
            Types = [.. Claims.Integers, .. Claims.Tags, .. Claims.WideIntegers],
            Features = ["add", "none-of", "bare-queries", "empty-queries"],
            // Where the library departs from the defaults, and where it says so.
            Declarations = [new("iteration-changes", "any", "Toy.Query")],
        };
        new Server(claims, _ => new World(), Steps.Games()).Serve();
    }

    public ulong Spawn(Request request)
    {
        ulong entity = toy.Spawn();
        foreach (Request value in request.Values)
        {
            toy.Components(entity)![value.Id] = value.Value;
        }
        return entity;
    }

    public void Destroy(Request request) => toy.Destroy(request.Entity);

    public bool Alive(Request request) => toy.Components(request.Entity) is not null;

    public Status? Add(Request request) => Change(request, held => held.TryAdd(request.Id, 0));

    public Status? Set(Request request) => Change(request, held => held[request.Id] = request.Value);

    public Status? Remove(Request request) => Change(request, held => held.Remove(request.Id));

    public object Get(Request request) => toy.Components(request.Entity) switch
    {
        null => Status.Dead,
        var held => held.TryGetValue(request.Id, out long value) ? value : Status.Absent,
    };

    public object Has(Request request) => toy.Components(request.Entity)?.ContainsKey(request.Id) ?? (object)Status.Dead;

    public List<object[]> Query(Request request)
    {
        string[] columns = request.Columns;
        List<object[]> rows = [];
        Iterate(request, entity => rows.Add([entity, .. columns.Select(id => (object)toy.Components(entity)![id])]));
        return rows;
    }

    public void Iterate(Request request, Action<ulong> visit) =>
        toy.Query(request.Terms("all"), request.Terms("none")).ForEach(visit);

    private Status? Change(Request request, Action<Dictionary<string, long>> change)
    {
        if (toy.Components(request.Entity) is not { } held)
        {
            return Status.Dead;
        }
        change(held);
        return null;
    }
}
