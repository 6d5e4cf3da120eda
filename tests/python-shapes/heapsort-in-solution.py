"""A heapsort with `heapify(arr, n, i)`, in the class that a practice site asks for."""


class Solution:
    def heapify(self, arr, n, i):
        largest = i
        for child in (2 * i + 1, 2 * i + 2):
            if child < n and arr[child] > arr[largest]:
                largest = child
        if largest != i:
            arr[i], arr[largest] = arr[largest], arr[i]
            self.heapify(arr, n, largest)

    def sortArray(self, nums):
        for i in range(len(nums) // 2 - 1, -1, -1):
            self.heapify(nums, len(nums), i)
        for end in range(len(nums) - 1, 0, -1):
            nums[0], nums[end] = nums[end], nums[0]
            self.heapify(nums, end, 0)
        return nums
