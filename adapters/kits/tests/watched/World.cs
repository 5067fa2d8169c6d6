using Ecsuite;

namespace Adapter;

/// <summary>A toy that has just what kit.ecs asks of the C# kit.</summary>
internal sealed class World
{
    private readonly List<Dictionary<string, long>> entities = [[]];
    private readonly Dictionary<ulong, List<ulong>> families = [];
    private readonly Dictionary<Observer, string> observers = [];
    private readonly Dictionary<string, HashSet<ulong>> changed = [];

    public static void Main()
    {
        var claims = new Claims("watched", "1")
        {
            Types = [.. Claims.Integers, "ChildOf", "Own"],
            Features = ["pairs", "any-target", "observers", "set-events", "reactions", "trackers",
                "children", "place", "owned-values"],
        };
        new Server(claims, _ => new World()).Serve();
    }

    public void WorldFree(Request _) => entities.ForEach(held => Ledger.Dropped(held.GetValueOrDefault("Own")));

    public ulong Spawn(Request request)
    {
        ulong entity = (ulong)entities.Count;
        entities.Add([]);
        foreach (Request value in request.Values)
        {
            Store(entity, value);
            ObserversOf("add", value).ForEach(observer => observer.Notify(entity));
        }
        return entity;
    }

    public void Set(Request request) => Store(request.Entity, request);

    public object Get(Request request) =>
        entities[(int)request.Entity].TryGetValue(request.Id, out long value) ? value : Status.Absent;

    public void Remove(Request request)
    {
        entities[(int)request.Entity].Remove(request.Id, out long value);
        ObserversOf("remove", request).ForEach(observer => observer.Notify(request.Entity, value));
        if (request.Id == "Own")
        {
            Ledger.Dropped(value);
        }
    }

    public object Observe(Request request, Observer observer)
    {
        if (request.Kind == "set")
        {
            return Status.Unsupported;
        }
        observers[observer] = $"{request.Kind} {request.Id}";
        return () => { observers.Remove(observer); };
    }

    public HashSet<ulong> Track(Request request) => changed[request.Id] = [];

    public HashSet<ulong> Poll(Request request) => changed.Values.Single(tracker => tracker == request.Target);

    public List<ulong> Children(Request request) =>
        families[request.PairTarget] = families.GetValueOrDefault(request.PairTarget, []);

    public void Place(Request request)
    {
        Children(request).Insert((int)request.Index, request.Entity);
        ObserversOf("add", request)
            .ForEach(observer => observer.Notify(request.Entity, 0, request.Id, request.PairTarget));
    }

    private List<Observer> ObserversOf(string kind, Request request) =>
        [.. observers.Keys.Where(observer => observers[observer] == $"{kind} {request.Id}")];

    private void Store(ulong entity, Request value)
    {
        entities[(int)entity][value.Id] = value.Value;
        if (value.Id == "Own")
        {
            Ledger.Made(value.Value);
        }
        changed.GetValueOrDefault(value.Id)?.Add(entity);
    }
}
