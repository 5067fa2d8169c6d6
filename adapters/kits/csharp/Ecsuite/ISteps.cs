namespace Ecsuite;

/// <summary>One world, as a game plays on it. The suite's ecsuite/game.h says what each step must do.</summary>
/// <remarks>A method that returns a number returns a tally. A world that is IDisposable is freed off the clock.</remarks>
internal interface ISteps
{
    void Spawn(int shape, ReadOnlySpan<Birth> births);

    void Destroy(bool parents, ReadOnlySpan<int> entities);

    void Add(int type, ReadOnlySpan<Change> values);

    void Remove(int type, ReadOnlySpan<int> entities);

    long Move();

    long RunSystem(int system);

    long LookUp(ReadOnlySpan<int> entities);

    long Read(int type, ReadOnlySpan<int> entities);

    void Reparent(ReadOnlySpan<Change> parents) =>
        throw new UnsupportedException("its adapter has no steps for children");

    long Propagate() => throw new UnsupportedException("its adapter has no steps for children");

    void Retarget(int relation, ReadOnlySpan<Change> targets) =>
        throw new UnsupportedException("its adapter has no steps for relations");

    long Follow(int relation, ReadOnlySpan<int> entities) =>
        throw new UnsupportedException("its adapter has no steps for relations");

    /// <summary>What the library's manual tells a game to call once a frame.</summary>
    void EndFrame() { }

    /// <summary>Makes room for this many entities in all.</summary>
    void Reserve(int capacity) { }
}

/// <summary>Why the library cannot play a game: "it has at most 64 types".</summary>
internal sealed class UnsupportedException(string reason) : Exception(reason);
