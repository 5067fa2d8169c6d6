namespace Ecsuite;

/// <summary>Is told of each value of an owning type that is made or copied, and of each that is dropped.</summary>
internal static class Ledger
{
    private static readonly List<long> Entries = [];

    public static void Made(long value)
    {
        if (value > 0)
        {
            Entries.Add(value);
        }
    }

    public static void Dropped(long value)
    {
        if (value > 0)
        {
            Entries.Add(-value);
        }
    }

    public static long[] Drain()
    {
        long[] entries = [.. Entries];
        Entries.Clear();
        return entries;
    }
}
